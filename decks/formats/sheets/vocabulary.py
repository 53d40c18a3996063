"""The words that sheets use, in English, French, Spanish, Arabic, German and Danish."""

import re
import unicodedata

SPELLED_OUT = str.maketrans({"ø": "o", "æ": "a", "œ": "o", "°": "o"})
ARABIC_ARTICLE = re.compile(r"\bال")


def squash(text: str) -> str:
    """Letters and digits alone, so that “Lösung”, “loesung:” and “LOSUNG” are one word."""
    plain = ARABIC_ARTICLE.sub("", unicodedata.normalize("NFKD", text).casefold().translate(SPELLED_OUT))
    return re.sub(r"(?<=[aou])e|(?<=a)a", "", "".join(filter(str.isalnum, plain)))


def _words(listed: str) -> frozenset[str]:
    return frozenset(squash(word) for word in listed.split(","))


def _index(**listed: str) -> dict[str, str]:
    return {word: meaning for meaning, words in listed.items() for word in _words(words)}


_SCENARIO = "scenario, scenarios, scenario text, situation, escenario, situación, Szenario, scenarie, سيناريو"
_DILEMMA = "dilemma, dilemmas, dilemma text, dilemme, dilema, معضلة"
_REASON = (
    "rationale, reason, reasoning, justification, raison, pourquoi, razón, justificación, por qué, Begründung, "
    "begrundelse, السبب, التعليل"
)
_ACCOUNT = (
    "incident, incidents, description, incident description, description of incident, description of the incident, "
    "incident summary, incident details, summary, details, what happened, narrative, faits, résumé, "
    "description de l’incident, incidente, descripción, descripción del incidente, hechos, resumen, Vorfall, "
    "Beschreibung, Sachverhalt, hændelse, hændelser, beskrivelse, حادثة, وصف, وصف الحادثة"
)

ANSWERS = _words("answers, réponses, respuestas, Antworten, الإجابات")
REASONS = _words(_REASON)  # of a scenario as well as of a quiz card, so they do not tell the kind
ALPHABETS = ("abcdefghij", "أبجده", "абвгде", "αβγδε", "אבגדה")  # in which options are lettered
PLACES = {letter: place for letters in ALPHABETS for place, letter in enumerate(letters, 1)} | {"ا": 1}
LETTER = f"[{''.join(PLACES)}]"
JOINING_WORDS = {"and", "or", "et", "ou", "y", "o", "und", "oder", "og", "eller", "و", "option", "options", "opción"}
# “B) Propane”, “2 - Propane”, “Option B (Propane)”
NAME_AND_WORDS = re.compile(
    rf"(?:[^\W\d_]{{6,10}} )?\(?(?P<name>{LETTER}|i{{2,3}}|iv|\d{{1,2}})"
    r"(?:(?P<bracket> \()|(?:[).:,]| ?[-–—] )[ .:–—]*(?:- )?)"
    rf"(?!{LETTER}\b(?:[,.]| and |\Z))(?P<words>.+?)(?(bracket)\)?)",
    re.IGNORECASE | re.DOTALL,
)
# They name an option only with its letter or number, as in “Response A”.
OPTION_STEMS = _words("response, reaction, action, opt, ans, alt, variant, variante, réaction, acción, Reaktion, الرد")
ACCOUNTS = _words(_ACCOUNT)  # what an incident list calls the column that becomes the cards' text

HEADERS = _index(
    type="type, card type, question type, kind, type de carte, type de question, tipo, tipo de carta, "
    "tipo de pregunta, Typ, Art, Kartentyp, Fragetyp, korttype, spørgsmålstype, النوع, نوع البطاقة",
    key="key, id, card key, card id, incident id, clé, identifiant, clave, Schlüssel, Kennung, nøgle, المفتاح",
    text=f"{_SCENARIO}, {_DILEMMA}, {_ACCOUNT}, text, card, card text, question, questions, question text, prompt, "
    "texte, énoncé, texte de la question, texto, pregunta, preguntas, enunciado, "
    "Frage, Fragen, Fragetext, tekst, spørgsmål, النص, السؤال, الموقف",
    option="option, options, choice, choices, alternative, alternatives, answer option, answer options, "
    "answer choice, answer choices, possible answers, choix, proposition, propositions, réponses possibles, opción, "
    "opciones, alternativas, Optionen, Antwortmöglichkeiten, muligheder, svarmuligheder, "
    "alternativa, Auswahl, Möglichkeit, Antwortmöglichkeit, Antwortoption, mulighed, svarmulighed, valg, valgmulighed, "
    "الخيار, الخيارات",
    policy_options="policy, policy option, policy options, policy answer, in line with policy, politique, "
    "options conformes, option conforme, conforme, política, opciones conformes, opción conforme, Richtlinie, "
    "richtlinienkonform, regelkonform, politik, retningslinje, retningslinjer, options conformes à notre politique, "
    "opciones acordes con la política, opciones acordes con nuestra política, السياسة, خيارات السياسة, "
    "الخيارات الموافقة لسياستنا, options in line with our policy",
    guidance="guidance, advice, conseil, conseils, consigne, orientation, orientations, orientación, guía, consejo, "
    "Anleitung, Leitfaden, Empfehlung, Orientierung, vejledning, råd, lessons learned, lessons learnt, الإرشادات",
    discussion="discussion, discussion question, discussion questions, question for the table, talk it over, "
    "to talk over, question pour la table, question de discussion, pregunta para la mesa, discusión, "
    "pregunta de discusión, Diskussion, Diskussionsfrage, diskussionsspørgsmål, سؤال للطاولة, سؤال للنقاش, النقاش",
    policy_url="policy url, policy link, link, url, lien, enlace, link to the policy, lien vers la politique, "
    "enlace a la política, الرابط, رابط السياسة, الرابط إلى السياسة",
    contact_role="contact role, contact, role, whom it may concern, whom, rôle du contact, rôle de contact, "
    "personne à contacter, contacto, rol, rol de contacto, Kontakt, Rolle, Kontaktrolle, Ansprechperson, "
    "Ansprechpartner, kontaktperson, who to contact, whom to contact, who to tell, whom to tell, right contact, "
    "the right contact, fonction à contacter, le bon contact, qui prévenir, cargo de contacto, el contacto correcto, "
    "a quién avisar, جهة الاتصال, وظيفة جهة الاتصال, جهة الاتصال الصحيحة, من نبلّغ",
    answer="answer, answers, correct, correct answer, correct answers, correct option, right, right answer, "
    "right option, model answer, solution, answer key, réponse, bonne réponse, bonnes réponses, réponse correcte, "
    "respuesta, respuesta correcta, respuestas correctas, correcta, opción correcta, solución, Antwort, richtig, "
    "richtige Antwort, richtige Antworten, korrekte Antwort, Lösung, svar, rigtigt svar, rigtige svar, korrekt svar, "
    "korrekt, rigtigt, facit, best answer, best option, réponse type, respuesta modelo, الإجابة, "
    "الإجابة الصحيحة, الإجابة النموذجية, ans, correct ans, correct options, correct choice, correct response, "
    "correct letter, answer letter, correct index, answer index, correct answer index, correct option index, "
    "right choice, best choice, best response, best action, preferred answer, preferred option, preferred response, "
    "recommended answer, recommended option, recommended response, recommended action, suggested answer, "
    "réponses, respuestas, Antworten, الإجابات, expected answer, ideal answer, meilleure réponse, "
    "réponse attendue, bon choix, mejor respuesta, mejor opción, "
    "beste Antwort, richtige Lösung, bedste svar, løsning, الجواب, الجواب الصحيح, أفضل إجابة, الخيار الصحيح, الحل",
    wrong="incorrect answer, wrong answer, incorrect, wrong, distractor, mauvaise réponse, réponse incorrecte, "
    "respuesta incorrecta, falsche Antwort, forkert svar, إجابة خاطئة",
    fields="fields, spaces, steps, cases, casillas, campos, champs, Felder, felter, fields won or lost, "
    "steps won or lost, cases gagnées ou perdues, casillas que se ganan o pierden, الخانات, خانات التقدم أو التراجع, "
    "pasos, pasos que se ganan o pierden, الخطوات, خطوات التقدم أو التراجع",
    clue="clue, hint, indice, pista, Hinweis, Tipp, ledetråd, tip, التلميح",
    explanation="explanation, answer explanation, feedback, explication, explicación, Erklärung, Erläuterung, "
    f"forklaring, why, الشرح, {_REASON}",
    position="position, side, posición, postura, Standpunkt, Seite, holdning, synspunkt",
    position_a="for, pro, pour, a favor, dafür, الموقف A, الموقف أ",
    position_b="against, con, contra, contre, en contra, dagegen, imod, الموقف B, الموقف ب",
    tags="tags, tag, theme, themes, topic, category, étiquettes, mots-clés, catégorie, etiquetas, tema, temas, "
    "categoría, Schlagwörter, Stichwörter, Thema, Themen, Kategorie, emne, emner, kategori, nøgleord, "
    "incident type, type of incident, incident category, الوسوم, المحور",
    source="source, reference, fuente, Quelle, kilde, المصدر",
    clause="clause, cláusula, البند, بند, cited clause, clause citée, cláusula citada, البند المستشهد به, "
    "البند المستند إليه",
    sensitive="sensitive, sensible, sensibel, heikel, følsom, følsomt, حساسة",
    content_note="content note, content warning, avertissement, advertencia, aviso de contenido, Inhaltshinweis, "
    "Inhaltswarnung, advarsel, indholdsadvarsel, تنبيه بشأن المحتوى",
    picture_description="picture description, description de l’image, descripción de la imagen, وصف الصورة",
    model_written="model-written, écrit par un modèle d’IA, escrito por un modelo de IA, من كتابة نموذج ذكاء اصطناعي",
    model_translated="model-translated, traduit par un modèle d’IA, traducido por un modelo de IA, "
    "من ترجمة نموذج ذكاء اصطناعي",
    deck_title="deck title, titre du paquet, título del mazo, عنوان المجموعة",
    deck_description="deck description, description du paquet, descripción del mazo, وصف المجموعة",
    deck_language="deck language, langue du paquet, idioma del mazo, لغة المجموعة",
)
TYPES = _index(
    scenario=_SCENARIO,
    dilemma=f"{_DILEMMA}, dilemma card, carte dilemme, carte de dilemme, carta de dilema, بطاقة معضلة",
    wild="wild, wild card, joker, comodín, jokerkort, carte surprise, بطاقة مفاجأة",
    quiz="quiz, question, pregunta, Frage, spørgsmål, quiz card, carte de quiz, carta de pregunta, سؤال, مسابقة, "
    "بطاقة مسابقة",
    choice="multiple choice, single choice, checkbox, multiple select, true/false, true or false, QCM, MCQ, MC, TF, "
    "choix multiple, opción múltiple",
    typed="fill in the blank, fill in the blanks, short answer, type answer, typing, typing answer",
    unplayable="poll, open ended, essay, draw, slide, match, matching, reorder, puzzle, word cloud, slider",
)
TOTALS = _words("total, totals, grand total, subtotal, Summe, Gesamt, i alt, المجموع, الإجمالي")
YES = _words("yes, y, true, x, 1, oui, vrai, sí, verdadero, ja, j, wahr, sand, نعم")
NO = _words("no, n, false, 0, -, non, faux, falso, nein, falsch, nej, falsk, لا")
