"""Words after which a full stop need not end the sentence."""

from athena.text.lexicon import TITLES, words_in

LEADING = (TITLES - words_in("miss professor herr frau m monsieur madame señor señora heer mevrouw")) | words_in(
    "vs cf viz approx incl excl esp attn messrs mt rev hon capt sgt lt bzw ggf evtl inkl exkl zzgl bzgl vgl sog gem"
    " hrn dipl env mlles mmes ud uds aprox avv dhr mevr bijv esim ks mgr"
)
"""Something always follows these."""
_DOTTED = words_in("e.g i.e z.b d.h u.a z.t i.a p.ex p.ej p.s t.ex bl.a f.eks m.in z.hd")
LEADING_PAIRS = frozenset(tuple(pair.split(".")) for pair in _DOTTED)

BEFORE_A_NUMBER = words_in(
    "no nos nr núm num art sec fig vol ch para pp ref ext tel abs kap rd ca max min est apt ste pág pag"
    " jan feb mar apr jun jul aug sep sept oct okt nov dec dez janv févr déc mon tue tues wed thu thur thurs"
    " fri sat sun"
)
"""Many are also words that may end a sentence."""

TRAILING = words_in(
    "etc inc ltd corp co bros jr esq st ave blvd dept univ assn govt appt misc mgmt hr hrs mins yrs wks lbs oz ft"
    " usw mwst ust mio mrd tsd std str abt ca fr jne ym yms mm osv np itd itp tzw"
)
"""These may stand within a sentence or end it."""

ABBREVIATIONS = LEADING | BEFORE_A_NUMBER | TRAILING

OPENING_WORDS = words_in(
    "i i'm i'll i've i'd we we're we'll we've we'd you you're you'll he she it it's they they're the this that that's"
    " these those there there's here here's our your my please let let's if when what how why which would could can"
    " does do is are thanks thank however also but so otherwise looking feel happy hope just in for as"
    " ich wir sie es er der die das bitte wenn falls vielen danke je nous vous il elle merci si gracias"
)
"""With a capital, they show that a new sentence has begun."""

BEFORE_AN_ORDINAL = words_in("am im vom zum zur beim ab bis seit der die das den dem des ihr ihre ihrem unser unserem")
MONTHS = words_in(
    "januar jänner februar märz april mai juni juli august september oktober november dezember"
    " jan feb mär apr jun jul aug sep sept okt nov dez"
)
"""As they follow the number of a day and its dot."""
