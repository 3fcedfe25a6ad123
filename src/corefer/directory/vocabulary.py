"""The words that tell a person from a role, a team, a company or a street."""

from corefer.text.lexicon import word_set
from corefer.text.names import LEGAL_FORMS

ROLES = word_set(
    """
    abuse account accounts admin administration administrator alert alerts all announce announcement
    announcements billing bot bounce bounces bugzilla builds care careers confluence contact
    customer customercare customerservice daemon delivers desk devel digest dl donotreply editor
    enquiries everyone feedback geninfo github gitlab help helpdesk hr info information inquiries
    jira jobs list lists listserv mailer marketing members messenger news newsletter
    newsletters noreply notice notification notifications notify offers office orders owner
    postmaster reception reply request robot root sales security service services staff subscribe
    subscriptions support system team tickets unsubscribe update updates users webmaster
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
        conference consulting contacts corporate council credit daily dealers department dept
        development director distribution division electric employees energy engineering enterprises
        exchange executive federal finance financial foundation fund gas global government group
        holdings human industries institute insurance international investments journal lab legal
        magazine mailing management manager market markets media national network networks officer
        online operations partners personnel pipeline president process products program project
        public publication recipient recipients relations report research resources school
        securities society software solutions state store survey systems tax technologies technology
        traders trading training travel undisclosed unit university user utility vice warehouse
        weekly worldwide
        """
    )
)
"""A name with one of these is no person's, and a name made of these alone could be anybody's."""

INSTITUTIONS = word_set(
    """
    agency airlines airways association authority bank college commission council federation
    foundation institute ministry society university
    """
)
"""A name that is headed by one of these is an organisation's."""

TRADES = word_set(
    """
    advisors associates brothers capital chronicle club communications companies consulting
    department edison electric energy exchange express gas group holdings hotels industries journal
    league networks newswires partners party pipeline post power press resources school securities
    software systems technologies telecom times
    """
)
"""A name that is headed by one of these is an organisation's if it also has a proper name."""

JOBS = word_set(
    """
    adviser advisor analyst assistant associate attorney ceo cfo chairman chairwoman cio consultant
    coo coordinator counsel cto director economist editor engineer evp executive intern lawyer
    leader manager mgr officer president professor reporter secretary specialist spokesman
    spokesperson spokeswoman strategist supervisor svp trader vp writer
    """
)
STREETS = word_set("ave avenue blvd boulevard drive highway lane parkway plaza rd road st street")
PLACES = STREETS | word_set("building center centre island lake springs square tower zone")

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
    adams ahmed ali allen andersen anderson andersson baker becker bernard brown campbell carter
    chen clark davies davis dubois evans ferrari fischer garcia gonzalez green gupta hall hansen
    harris hernandez hill huang ivanov jackson jansen jensen johansson johnson jones karlsson khan
    kim king kowalski kumar larsen lee lewis li lin liu lopez martin martinez meyer miller mitchell
    moore muller murphy nelson nguyen nielsen nilsson novak olsen park patel perez ramirez roberts
    robinson rodriguez rossi sanchez santos sato schmidt schneider scott shah sharma silva singh
    smith suzuki tanaka taylor thomas thompson torres walker wang weber white williams wilson wong
    wright wu yang young zhang zhao zhou
    """
)
