// Emoji for everyday nouns, each followed by its words. None is newer than 2019, so old phones have them.

const TABLE = `
🐈 cat kitten 🐕 puppy hound poodle 🐁 mouse mice 🐀 rat 🐇 rabbit bunny 🦊 fox 🐻 bear 🐼 panda 🐨 koala 🐅 tiger 🦁 lion 🐄 cow bull
🐖 pig hog 🐸 frog toad 🐒 monkey 🦍 gorilla ape 🐔 chicken hen rooster 🐦 bird pigeon crow 🦆 duck goose 🦅 eagle hawk 🦉 owl 🦇 bat 🐺 wolf wolves
🐎 horse donkey 🦄 unicorn 🐝 bee wasp 🐛 worm bug caterpillar 🦋 butterfly 🐜 ant 🕷️ spider 🦂 scorpion 🐢 turtle 🐍 snake python 🦎 lizard
🦖 dinosaur rex 🦑 squid 🦐 shrimp 🦀 crab 🐟 fish salmon tuna 🐬 dolphin 🐋 whale 🦈 shark 🐊 crocodile alligator 🦓 zebra 🐘 elephant 🦛 hippo
🦏 rhino 🐪 camel 🦘 kangaroo 🐑 sheep lamb 🦌 deer moose 🦃 turkey 🦚 peacock 🦢 swan 🦩 flamingo 🦝 raccoon 🦡 badger 🦦 otter 🐿️ squirrel
🦔 hedgehog 🐉 dragon 🌲 tree forest 🌴 palm 🌿 plant herb grass 🍀 clover 🍂 leaf leaves 🍄 mushroom 🌹 rose 🌻 flower sunflower 🐚 shell
🌙 moon ☀️ sun ⭐ star 🌍 earth globe planet ⚡ lightning electricity 🔥 fire flamethrower torch lighter match 🌪️ tornado 🌈 rainbow ☁️ cloud
⛄ snowman ❄️ snow snowball 🧊 ice 💧 water 🌊 wave ocean 🌋 volcano ⛰️ mountain rock stone boulder
🍎 apple 🍐 pear 🍊 orange 🍋 lemon 🍇 grape 🍓 strawberry 🍒 cherry 🍑 peach 🥭 mango 🍅 tomato ketchup 🍆 eggplant 🥑 avocado 🥬 lettuce cabbage
🥒 cucumber pickle 🌶️ pepper chili 🌽 corn 🥕 carrot 🥔 potato 🥐 croissant 🥯 bagel 🍞 bread toast 🥨 pretzel 🧀 cheese 🥚 egg 🧈 butter 🧇 waffle
🥓 bacon 🥩 steak meat ham 🦴 bone 🌭 hotdog sausage 🍔 burger hamburger 🍟 fries 🍕 pizza 🥪 sandwich 🌮 taco 🌯 burrito 🥗 salad 🥫 can beans
🍝 pasta 🍜 noodle ramen soup 🍣 sushi 🍚 rice 🍦 ice-cream 🥧 pie 🧁 cupcake muffin 🎂 cake 🍬 candy gum 🍫 chocolate 🍪 cookie biscuit 🥜 peanut nut
🍯 honey jam 🥛 milk ☕ coffee mug cup 🍵 tea 🥤 soda straw juice 🍺 beer 🍷 wine 🥃 whiskey vodka rum 🍸 cocktail 🍾 bottle champagne 🧂 salt
🥄 spoon 🍴 fork 🔪 knife knives 🍳 pan 🥣 bowl cereal 🥢 chopsticks
⚽ ball soccer 🏀 basketball 🏈 football ⚾ baseball baseball-bat 🎾 tennis racket 🥏 frisbee ⛳ golf 🏒 hockey 🏹 bow arrow crossbow 🎿 ski ⛸️ skate
🏋️ dumbbell weights 🏅 medal 🎫 ticket 🎪 circus 🎨 paint 🎤 microphone 🎧 headphones 🥁 drum 🎷 saxophone 🎺 trumpet horn trombone 🎸 guitar banjo
🎻 violin cello 🎲 dice ♟️ chess 🎯 dart 🎮 controller console game 🃏 card 🎈 balloon 🎁 gift present 🎉 confetti party
🚗 car 🚕 taxi 🚌 bus 🚑 ambulance 🚚 truck van 🚜 tractor bulldozer 🛴 scooter 🚲 bicycle bike 🏍️ motorcycle 🚂 train ✈️ plane airplane jet 🚀 rocket spaceship
🛸 ufo drone 🚁 helicopter ⛵ boat yacht raft 🚢 ship submarine ⛽ gasoline fuel 🗺️ map 🏰 castle 🏠 house 🚪 door
⌚ watch 📱 phone smartphone 💻 laptop computer ⌨️ keyboard 🖨️ printer 📷 camera 📺 tv television 📻 radio ⏰ clock 🔋 battery 🔌 plug cable charger
💡 lamp bulb light 🕯️ candle 💰 money cash gold coin wallet 💎 diamond jewel 🧰 toolbox 🔨 hammer 🔩 screw bolt nail screwdriver ⛏️ pickaxe 🧱 brick wall
⛓️ chain 🔫 gun pistol blaster 💣 bomb grenade 🧨 dynamite 🪓 axe hatchet ⚔️ sword katana 🛡️ shield armor ⚰️ coffin 🔮 crystal 🔬 microscope 💊 pill medicine
💉 syringe needle 🩹 bandage 🧪 potion poison acid 🧹 broom 🧺 basket 🧻 toilet-paper tissue towel 🚽 toilet 🚿 shower 🧼 soap 🪒 razor 🧽 sponge 🧴 lotion shampoo
🔑 key 🔒 lock padlock 🪑 chair stool 🛋️ sofa couch 🛏️ bed mattress blanket 🖼️ painting picture 🛍️ bag ✉️ letter envelope 📦 box 🗑️ trash bin 📰 newspaper
📖 book bible 📄 paper ✂️ scissors 🖊️ pen ✏️ pencil 📏 ruler 🔔 bell 🚩 flag 🧶 yarn wool 🧵 string thread rope 🕸️ net web
🧥 coat jacket 👕 shirt 👖 pants jeans trousers 🩲 underwear 👗 dress 👙 bikini 👠 heel 👟 shoe sneaker 🥾 boot 🧦 sock 🧤 glove 🧣 scarf 🎩 hat 🧢 cap
⛑️ helmet 💍 ring 👜 purse handbag 🎒 backpack 👓 glasses 🕶️ sunglasses 🥽 goggles 🎭 mask
👶 baby toddler 👴 grandpa 👩 mom mother woman 👨 dad father man 👮 cop police 🕵️ detective spy 🤠 cowboy 🤡 clown 🎅 santa 🧙 wizard witch 🧛 vampire
🧟 zombie 🧜 mermaid 🧚 fairy 🧞 genie 🦸 superhero 👸 princess queen 👻 ghost 👽 alien 👹 monster 💀 skull skeleton 💩 poop 🧠 brain 🦷 tooth teeth 👁️ eye ❤️ heart love`;

export const EMOJI = new Map([...TABLE.matchAll(/(\S+)((?: [a-z-]+)+)/g)].flatMap(([, sign, words]) => words.trim().split(" ").map((word) => [word, sign])));
