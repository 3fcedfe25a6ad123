"""The words that tell a person from a role, a team or a company."""

from corefer.text.lexicon import word_set

TITLES = word_set("mr mrs ms miss mx dr prof professor sir rev hon gov governor sen senator judge")
POSTS = word_set(
    "analyst ceo cfo chairman chairwoman cio coo cto president spokesman spokeswoman vp"
)
GENERATIONS = word_set("jr sr ii iii iv")
DEGREES = word_set("phd md esq cfp cpa cfa mba")
PARTICLES = word_set("al bin da de del della den der di dos du el la le ten ter van von zu")
LEGAL_FORMS = word_set(
    "ag bv co company corp corporation gmbh inc incorporated limited llc llp lp ltd nv plc pty sa"
)

ROLES = word_set(
    """
    abuse account accounts admin administration administrator alert alerts all announce announcement
    announcements billing bounce bounces care careers contact customer customercare customerservice
    daemon delivers desk devel digest dl donotreply editor enquiries everyone feedback geninfo help
    helpdesk hr info information inquiries jobs list lists listserv mailer marketing members
    messenger news newsletter newsletters noreply notice notification notifications notify offers
    office orders owner postmaster reception reply request root sales security service services
    staff subscribe subscriptions support system team unsubscribe update updates users webmaster
    """
)
"""A local part with one of these is a mailbox that belongs to no one person."""

COLLECTIVES = (
    ROLES
    | LEGAL_FORMS - {"sa"}
    | word_set(
        """
        accounting advisor advisors agency airlines associates association authority bank board
        business capital center centre chairman club college commission committee communications
        conference consulting contacts corporate council credit daily department dept development
        director distribution division electric employees energy engineering enterprises exchange
        executive federal finance financial foundation fund gas global government group holdings
        human industries institute insurance international investments journal lab legal magazine
        management manager market markets media national network networks officer online operations
        partners personnel pipeline president process products program project public recipient
        recipients relations report research resources school securities society software solutions
        state store survey systems tax technologies technology trading training travel undisclosed
        unit university user utility vice warehouse worldwide
        """
    )
)
"""A name with one of these is no person's, and a name made of these alone could be anybody's."""

PLACEHOLDERS = word_set(
    """
    email list me none on recipientlistsuppressed undisclosedrecipient undisclosedrecipients unknown
    """
)
"""What mail programs write where a name would stand, in letters alone."""

PROVIDERS = word_set(
    "att bellsouth cox erols ev1 flash gte mindspring netcom pacbell pdq prodigy sprynet worldnet"
)
"""Internet providers of older mail, which the list of free-mail domains lacks."""

COMMON_SURNAMES = word_set(
    """
    adams ahmed ali allen anderson baker brown campbell carter chen clark davies davis evans garcia
    gonzalez green gupta hall harris hernandez hill huang jackson johnson jones khan kim king kumar
    lee lewis li lin liu lopez martin martinez meyer miller mitchell moore muller nelson nguyen park
    patel perez ramirez roberts robinson rodriguez sanchez santos schmidt scott shah sharma silva
    singh smith taylor thomas thompson torres walker wang white williams wilson wong wright wu yang
    young zhang zhao zhou
    """
)
