"""English given names and their short forms.

A pair of these can join two people, so the list is short. That of the `nicknames` package was made
for genealogy, and also pairs John with Ian and Mark with Marcus. It serves to tell given
names from other words.
"""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nicknames import NickNamer

_FAMILIES = """
    abigail abby, abraham abe, alan al, albert al bert, alexander alex sasha,
    alexandra alex sandy sasha, alfred al fred, allison allie, amanda mandy, andrea andy andi,
    andrew andy drew, angela angie, ann annie, anne annie, anthony tony, antonio tony, arthur art,
    barbara barb, benjamin ben, bernard bernie, bradley brad, calvin cal,
    catherine cathy kate katie, charles charlie chuck, christina chris tina, christine chris,
    christopher chris, clifford cliff, constance connie, curtis curt, cynthia cindy, cyrus cy,
    daniel dan danny, david dave, deborah deb debbie, debra deb debbie, dennis denny,
    donald don donnie, dorothy dot dottie, douglas doug, edward ed eddie ted, edwin ed,
    elizabeth liz beth betsy betty, eugene gene, francis frank, frederick fred, gabriel gabe,
    geoffrey geoff, gerald gerry jerry, gregory greg gregg, harold hal harry, henry hank harry,
    herbert herb, howard howie, jacob jake, jacqueline jackie, james jim jimmy jamie, jeffery jeff,
    jeffrey jeff, jennifer jen jenny, jessica jess, john jack johnny, jonathan jon, joseph joe joey,
    joshua josh, judith judy, katherine kathy kate katie, kathleen kathy, kathryn kathy katie,
    kenneth ken kenny, kimberly kim, lawrence larry, leonard len lenny, louis lou,
    margaret maggie meg peggy, martin marty, matthew matt, maxwell max, melissa missy, melvin mel,
    michael mike mick, mitchell mitch, nathan nate, nathaniel nate nat, nicholas nick, nicole nikki,
    norman norm, oliver ollie, pamela pam, patricia pat patty patti tricia trish, patrick pat,
    penelope penny, peter pete, philip phil, phillip phil, randall randy, raymond ray,
    rebecca becky, reginald reggie, richard rich rick dick, robert rob bob bobby, rodney rod,
    ronald ron ronnie, rosalie rosie, russell russ, samantha sam, samuel sam, sandra sandy,
    sidney sid, stanley stan, stephanie steph, stephen steve, steven steve, stuart stu,
    susan sue susie, suzanne sue, teresa terri, terrence terry, theodore ted, theresa terri,
    thomas tom tommy, timothy tim, valerie val, victoria vicki vicky, vincent vince, virginia ginny,
    walter walt, wesley wes, william will bill billy, zachary zach zack
"""


def _families() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for names in map(str.split, _FAMILIES.split(",")):
        for name in names:
            found[name] = (*found.get(name, ()), names[0])
    return found


FULL_NAMES = _families()


@cache
def _package() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()


@lru_cache(maxsize=1 << 14)
def is_given_name(word: str) -> bool:
    """Whether a word in lower case is a known English given name or nickname."""
    return bool(_package().canonicals_of(word) or _package().nicknames_of(word))


@lru_cache(maxsize=1 << 14)
def clipped(given: str) -> frozenset[str]:
    """The listed short forms of four letters or more that start a name, as Matt does Matthias."""
    starts = (given[:length] for length in range(4, len(given) - 1))
    return frozenset(start for start in starts if start not in FULL_NAMES.get(start, (start,)))


def are_one_name(a: str, b: str) -> bool:
    """Whether two given names in lower case are equal, or one is a short form of the other."""
    is_listed = a in FULL_NAMES.get(b, ()) or b in FULL_NAMES.get(a, ())
    return a == b or is_listed or a in clipped(b) or b in clipped(a)


def may_be_one_name(a: str, b: str) -> bool:
    """Also where one begins the other, which is no proof: Paul isn't Paula."""
    return a.startswith(b) or b.startswith(a) or are_one_name(a, b)
