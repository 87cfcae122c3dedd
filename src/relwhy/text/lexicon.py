"""The English words whose part in a sentence we need to know. Any other word is judged by its ending and its place."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PAST_FORMS = """
arise arose arisen, beat beat beaten, become became, begin began begun, bind bound, break broke broken, breed bred,
bring brought, build built, buy bought, catch caught, choose chose chosen, come came, deal dealt, draw drew drawn,
drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled,
fly flew flown, forbid forbade forbidden, get got gotten, give gave given, go went gone, grow grew grown, hang hung,
hear heard, hide hid hidden, hold held, keep kept, know knew known, lay laid, lead led, leave left, lend lent,
lose lost, make made, mean meant, meet met, overcome overcame, oversee oversaw overseen, overthrow overthrew overthrown,
pay paid, put put, quit quit, rebuild rebuilt, rewrite rewrote rewritten, ride rode ridden, rise rose risen, run ran,
say said, see saw seen, seek sought, sell sold, send sent, set set, shoot shot, show showed shown, sing sang sung,
sink sank sunk, sit sat, slay slew slain, speak spoke spoken, spend spent, spin spun, split split, stand stood,
steal stole stolen, strike struck, swear swore sworn, take took taken, teach taught, tell told, think thought,
throw threw thrown, undergo underwent undergone, undertake undertook undertaken, wear wore worn, win won,
withdraw withdrew withdrawn, write wrote written, bear bore born
"""
IRREGULAR_VERBS = {forms[0]: forms[1:] for forms in map(str.split, _PAST_FORMS.split(","))}
PAST_FORMS = {form: verb for verb, forms in IRREGULAR_VERBS.items() for form in forms}
BASE_FORMS = PAST_FORMS | {
    **dict.fromkeys(["am", "is", "are", "was", "were", "been", "being"], "be"),
    **{"has": "have", "had": "have", "does": "do", "did": "do", "done": "do", "born": "born"},
    **{"men": "man", "women": "woman", "children": "child", "wives": "wife", "people": "person", "alumni": "alumnus"},
}

VERBS = frozenset(IRREGULAR_VERBS) | _words("""
accept accuse acquire act activate add affect agree announce appear apply appoint argue arrive ask attack attend base
belong block border call carry cause compete compose comprise connect consist contain continue contribute cover create
cross decrease defeat depend derive describe develop die direct discover divorce edit elect emerge employ empty end
enter establish extend feature flow follow form graduate help hire include increase induce inhibit interact introduce
invent invest join kill launch lie live locate look manage marry merge move name offer open operate originate own
pass perform play praise prevent produce promote provide publish reach receive reduce refer release remain replace
report represent reside resign result retire return review serve sign star start stay study succeed sue supply
support survive talk trade travel treat turn urge use visit vote work
""")

_NEGATIONS = "not never no neither cannot none nobody nothing unlike не ни никогда 不 没 未"

SPELLINGS = {
    **{"n't": "not", "wo": "will", "ca": "can", "co": "co-", "vice-": "vice", "—": ",", "--": ","},
    **{"aswellas": "and", "suchas": "like", "oneof": "a", "wenton": "went on"},
    **{"ratherthan": "not", "insteadof": "not"},
}

# The letters are explained in kinds.py.
KINDS = {
    word: kind
    for kind, words in {
        "d": "a an the this these those another each every both either some any",
        "m": "his her its their our my your",
        "i": "he she it they we i you him them there",
        "b": "am is are was were be been being",
        "h": "has have had having do does did can could may might must shall should will would",
        "o": "of",
        "t": "to",
        "p": """about above across after against along alongside amid among amongst around as at atop before behind
            below beneath beside between beyond by despite during for from in inside into like near off on onto out
            outside over per since than through throughout toward towards under until up upon versus via vs with within
            without в во на из с со от до у к по о об для при под над""",
        "c": "and or nor but & и а но или",
        "r": "who whom which that whose where",
        "n": _NEGATIONS,
        "a": """also again ago almost already always even ever first however indeed instead just later long longer maybe
            meanwhile nevertheless now often once only perhaps quite rather sometimes soon still then therefore thus
            together too very well best yet further co- himself herself itself themselves""",
        ";": "; : . ! ? | although because if so though unless when whereas whether while 。 ； ！ ？",
        ",": ", ， 、",
        "-": "- – /",
        "(": "( [ （",
        ")": ") ] ）",
        "s": "'s",
        "u": "vice deputy",  # A vice president is no president.
        "…": "...",
        "T": """january february april june july august september october november december
            monday tuesday wednesday thursday friday saturday sunday today yesterday year years months weeks days
            two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred thousand""",
        "w": """family assembly ally supply rally monopoly anomaly butterfly early elderly daily weekly monthly
            red bed seed speed breed creed sacred king ring spring string wing thing sibling offspring morning
            evening""",
    }.items()
    for word in words.split()
}

TIME_TYPES = _words("TIME DATE NUM NUMBER CARDINAL ORDINAL QUANTITY PERCENT MONEY")
# "The city of Ulm" is Ulm.
PLACE_NOUNS = _words("city town village state province region county district island municipality kingdom territory")
# "The son of X" is not X, as "a dose of X" is.
ROLES = _words("""
father mother parent son daughter wife husband widow brother sister friend founder owner head leader president chairman
chair chief director CEO manager mayor governor king queen author member spokesman spokeswoman employee rival subsidiary
""")
NOT_NEGATING = _words("""
only just merely until long far least later more less fewer other doubt surprisingly . только 仅 久 同 少 但 来
""")

DENYING = _words(f"{_NEGATIONS} nor")
HEDGING = _words("""
could would should will allegedly reportedly supposedly purportedly apparently possibly probably perhaps maybe
potentially presumably
""")
HEDGING_MODIFIERS = _words(
    "planned proposed possible potential alleged rumored rumoured suspected prospective putative"
)
# "Would later marry" tells what happened.
AFTERWARDS = _words("later eventually then go subsequently ultimately")
# These leave even a negation open.
OPEN = _words("may might whether if unless ?")

# Before another verb: "failed to buy", "plans to buy", "managed to buy".
DENYING_VERBS = _words("fail refuse decline unable deny yet")
HEDGING_VERBS = _words("""
plan intend hope want wish aim seek try attempt offer bid agree promise propose threaten prepare expect poised
schedule slated talks negotiate consider likely unlikely believe think say rumor rumour allege claim suspect appear
seem suppose set about report
""")
PLAIN_VERBS = _words("manage continue begin start help know show able")

# Before a clause or a noun that holds the pair: "denied that", "the possible interaction of".
DENYING_FRAMES = _words("deny refute reject dismiss disprove false untrue unfounded myth lack absence")
HEDGING_FRAMES = _words("""
rumor rumour claim allege allegation speculate suggest suspect believe think doubt unclear unknown uncertain possible
potential likely unlikely hypothesis hypothesize propose plan hope expect predict suppose investigate examine
""")
