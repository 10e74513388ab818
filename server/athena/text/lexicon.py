"""Hints about common languages.

They sharpen recognition and hold fixes back. None is needed for learning: in a language that is not
listed, greetings and sign-offs are found by their shape, and varying words by comparing edits.
"""

LIST_MARKER = r"(?:[-*•–]|\d{1,2}[.)])"


def words_in(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> frozenset[str]:
    return frozenset(part.strip() for part in text.split(","))


COMMON_WORDS = {
    "en": words_in(
        "the and you your we our to of is are for with this that have it on be i please thanks thank dear regards"
        " hi hello best sincerely cheers would can at from by here attached hope"
        " about within does did or if not but they there what when could should been my"
    ),
    "de": words_in(
        "der die das und ich wir sie ihnen ist sind nicht mit für ein eine zu auf von den dem bitte danke hallo sehr"
        " grüße grüßen gruß viele ihr ihre haben wird im geehrte geehrter uns anbei"
    ),
    "fr": words_in(
        "le la les et je nous vous votre vos est sont pas avec pour un une des du de que en dans merci bonjour"
        " cordialement au sur ce cette madame monsieur à notre cher chère"
    ),
    "es": words_in(
        "el la los las y yo usted su es son con para un una del de que en por gracias hola saludos estimado"
        " estimada muy nuestro le al atentamente"
    ),
    "it": words_in(
        "il la gli le e io noi è sono non con per un una della di che grazie ciao buongiorno saluti gentile cordiali"
    ),
    "pt": words_in(
        "o os as e eu você seu sua é são não com para um uma da de que em obrigado obrigada olá prezado atenciosamente"
    ),
    "nl": words_in(
        "de het een en ik wij u uw je is zijn niet met voor van dat op bedankt beste groet groeten vriendelijke graag"
    ),
}

ANY_COMMON_WORD = frozenset().union(*COMMON_WORDS.values())

OPENERS = _phrases(
    "hi, hello, hey, dear, hiya, howdy, greetings, good morning, good afternoon, good evening, good day, morning,"
    "to whom it may concern, hallo, moin, servus, liebe, lieber, sehr geehrte, sehr geehrter, guten tag,"
    "guten morgen, guten abend, grüezi, grüß gott, bonjour, bonsoir, salut, coucou, cher, chère, chers, hola,"
    "estimado, estimada, querido, querida, distinguido, distinguida, apreciable, buen día, buenos días, qué tal,"
    "buenas tardes, ciao, buongiorno, salve, gentile, caro, cara,"
    "olá, oi, prezado, prezada, bom dia, beste, hoi, geachte, hej, hei, こんにちは, 您好, 你好"
)
GENDERED = words_in(
    "liebe lieber geehrte geehrter cher chère estimado estimada querido querida distinguido distinguida caro cara"
    " prezado prezada"
)
TITLES = words_in(
    "mr mrs ms mx miss dr prof professor herr frau m mme mlle monsieur madame sr sra señor señora sig dott heer mevrouw"
    " srta dra lic ing arq"
)
HONORIFICS = ("様", "さま", "さん", "殿", "先生", "御中", "님", "女士")
NOBODY = words_in(
    "there all team everyone everybody folks both guys friends friend colleagues sir sirs madam customer client partner"
    " corp corporation inc ltd llc gmbh company group department dept office desk service services division committee"
    " accounts admissions billing claims reception reservations"
    " manager hiring support sales valued again morning afternoon evening zusammen alle damen herren kollegen"
    " kolleginnen tous toutes équipe todos equipo tutti ご担当者 担当者 皆 各位 お客"
)
"""Words that stand in a greeting where a name would."""
NAME_LINKS = words_in("and & und et y e van von de der den ter ten da di do dos das del du la le bin al")

CLOSINGS = _phrases(
    "thanks, thank you, many thanks, thanks again, best, all the best, best wishes, regards, best regards,"
    "kind regards, warm regards, warmly, sincerely, yours sincerely, yours truly, cheers, talk soon, take care,"
    "mit freundlichen grüßen, freundliche grüße, viele grüße, beste grüße, liebe grüße, herzliche grüße, gruß, grüße,"
    "danke, cordialement, bien cordialement, bien à vous, merci, à bientôt, amicalement, saludos, un saludo,"
    "atentamente, gracias, cordiali saluti, grazie, atenciosamente, met vriendelijke groet, groeten, 敬具"
)

DATE_WORDS = words_in(
    "monday tuesday wednesday thursday friday saturday sunday january february april june july august september"
    " october november december montag dienstag mittwoch donnerstag freitag samstag sonntag januar februar märz mai"
    " juni juli oktober dezember lundi mardi mercredi jeudi vendredi samedi dimanche janvier février mars avril juin"
    " juillet août septembre octobre novembre décembre lunes martes miércoles jueves viernes sábado domingo enero"
    " febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
    " 月曜日 火曜日 水曜日 木曜日 金曜日 土曜日 日曜日"
)
DATE_WORDS_BESIDE_A_NUMBER = words_in("march may jan feb mar apr jun jul aug sep sept oct nov dec")

TAX_WORDS = words_in("vat gst hst iva mwst ust tva ht ttc tax taxes net netto gross brutto")

NEGATIONS = words_in(
    "no not never none nothing cannot without nor neither nicht kein keine keinen nie ohne ne pas jamais sans aucun"
    " non nunca sin não niet geen 不 未 無 没"
)
NEGATIVE_ENDINGS = ("n't", "ない", "ません", "なく")
