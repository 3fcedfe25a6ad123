"""Short forms of English given names.

These alone join two header entries, so the list is short. Those made for genealogy also pair John
with Ian and Ann with Nancy.
"""

_FAMILIES = """
    alexander alex sasha, alexandra alex sandy sasha, andrea andy andi, andrew andy drew,
    anthony tony, antonio tony, barbara barb, benjamin ben, bradley brad,
    catherine cathy kate katie, charles charlie chuck, christina chris tina, christine chris,
    christopher chris, cynthia cindy, daniel dan danny, david dave, deborah deb debbie,
    debra deb debbie, donald don donnie, douglas doug, edward ed eddie ted,
    elizabeth liz beth betsy betty, eugene gene, francis frank, frederick fred, geoffrey geoff,
    gerald gerry jerry, gregory greg gregg, henry hank harry, james jim jimmy jamie,
    jeffery jeff, jeffrey jeff, jennifer jen jenny, john jack johnny, jonathan jon,
    joseph joe joey, joshua josh, judith judy, katherine kathy kate katie, kathleen kathy,
    kathryn kathy, kenneth ken kenny, kimberly kim, lawrence larry, leonard len lenny,
    margaret maggie meg peggy, matthew matt, michael mike mick, nicholas nick, pamela pam,
    patricia pat patty patti tricia trish, patrick pat, peter pete, philip phil, phillip phil,
    randall randy, raymond ray, rebecca becky, richard rich rick dick, robert rob bob bobby,
    ronald ron ronnie, russell russ, samuel sam, sandra sandy, stanley stan, stephen steve,
    steven steve, susan sue susie, suzanne sue, terrence terry, theodore ted, theresa terri,
    thomas tom tommy, timothy tim, victoria vicki vicky, vincent vince, virginia ginny,
    walter walt, william will bill billy
"""


def _families() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for names in map(str.split, _FAMILIES.split(",")):
        for name in names:
            found[name] = (*found.get(name, ()), names[0])
    return found


FULL_NAMES = _families()


def are_one_name(a: str, b: str) -> bool:
    """Whether two given names in lower case are equal, or one is a short form of the other."""
    return a == b or a in FULL_NAMES.get(b, ()) or b in FULL_NAMES.get(a, ())


def may_be_one_name(a: str, b: str) -> bool:
    """Also where one begins the other, which is no proof: Paul isn't Paula."""
    return are_one_name(a, b) or a.startswith(b) or b.startswith(a)
