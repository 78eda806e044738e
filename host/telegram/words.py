from host.talk import data
from host.talk.telling.wording import Wording

say = Wording(data.read(__package__, "wording.toml")).fragment
