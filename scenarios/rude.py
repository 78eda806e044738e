"""Rude words, for rooms with `family` on."""

import re

# Whole words only, so that Scunthorpe, a cocktail and an assassin get through.
_RUDE = re.compile(
    r"""(?<![^\W_])(?:
        \w{0,8}f+[u*]+c?k+(?!ushima|uoka)\w{0,8} | fck\w{0,4} | \w{0,6}sh[i1*]+t+(?!ake)\w{0,6}
      | bitch\w{0,4} | bastards? | cunts? | twats? | wank\w{0,4} | bollocks | bugger\w{0,3}
      | (?:dumb|jack|bad|smart|fat)?(?:ass|arse)(?:es|s|holes?|hats?|wipes?)? | a\$\$
      | dick(?:s|heads?)? | cock(?:s|suckers?)? | pricks? | puss(?:y|ies) | tits | titties | boob(?:s|ies)?
      | piss\w{0,4} | (?:god)?damn(?:ed|it)? | dammit | crap(?:s|py|ped|ping)? | douche\w{0,4}
      | sluts? | slutty | whores? | penis(?:es)? | vaginas? | dildos? | vibrators? | condoms? | anal
      | sex | sexy | porn\w{0,8} | org(?:y|ies) | orgasm\w{0,3} | horny | boners? | blowjobs? | handjobs?
      | masturbat\w{1,4} | jizz | cum | rap(?:e|ed|es|ist|ing) | cocaine | heroin | meth
      | fag(?:s|gots?)? | nigg(?:a|er)s? | retard(?:s|ed)?
    )(?![^\W_])""",
    re.IGNORECASE | re.VERBOSE,
)


def is_rude(text: str) -> bool:
    return _RUDE.search(text) is not None


def mask(text: str) -> str:
    """Swap in a word, since a speaker would read stars aloud."""
    return _RUDE.sub("bleep", text)
