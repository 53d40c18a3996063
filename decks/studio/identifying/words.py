"""The words that tell a person's name from other words, in English, French, Spanish and Arabic."""

import json
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from decks.accents import unaccented

WORD = re.compile(r"[^\W\d_]+(?:[\u0300-\u036f\u064b-\u065f\u0670]+[^\W\d_]*)*")
ARABIC_LETTER = re.compile(r"[\u0621-\u064a]")
ARABIC_PREFIXES = "ولبف"  # and, to, with, so

bare = lru_cache(maxsize=50_000)(unaccented)


def common_words_in(texts: Iterable[str]) -> frozenset[str]:
    """Those that stand somewhere with no capital. Arabic has none, so its usual given names are left out."""
    found = {word for text in texts for word in WORD.findall(text)}
    return frozenset(bare(word) for word in found if not word[0].isupper()) - ARABIC_GIVEN_NAMES


@cache
def starter_vocabulary() -> frozenset[str]:
    """The starter decks serve as a dictionary of the words that cards use, in four languages."""
    files = (Path(__file__).parents[2] / "starter").glob("*.json")
    cards = (card for file in files for card in json.loads(file.read_bytes())["cards"])
    return common_words_in(json.dumps(card | {"source": ""}, ensure_ascii=False) for card in cards)


def _words(listed: str) -> frozenset[str]:
    return frozenset(map(bare, listed.split()))


TITLES = _words(
    "mr mrs ms miss dr prof sheikh pastor sgt mme mlle monsieur madame mademoiselle docteur sr sra srta señor señora "
    "señorita doña dra السيد السيدة الآنسة الدكتور الدكتورة الأستاذ الأستاذة المهندس المهندسة الحاج أبو"
)
ALWAYS_BEFORE_A_NAME = _words("السيد السيدة الآنسة أبو")  # the other titles are also jobs
PARTICLES = _words("al el bin bint ibn ben abu de del della la da dos di du van von der ould d بن بنت أبو عبد ولد")
BY_LANGUAGE = {
    "en": _words("the and you your of to is with for that what was his her at has it"),
    "fr": _words("le les vous votre et est une des du dans pour qui au avec il elle sur"),
    "es": _words("el los las usted una del con por para y es su lo al"),
}
# They have a capital where they open a sentence, or always, and are no part of the name that follows them.
OPENERS = frozenset().union(*BY_LANGUAGE.values()) | _words(
    "a an i in on by from as if so but or not no yes when while where which who why how whose after before since until "
    "then now today yesterday tomorrow later last next this these those our my their we they he she some all both each "
    "every most many only even also are were do does did can could should would must have had let ask tell call phone "
    "ring email text write send give take pay help thank warn meet see say report inform contact remind invite follow "
    "use check keep leave stop refuse accept dear hello hi please about near under over without unlike like because "
    "monday tuesday wednesday thursday friday saturday sunday january february march july september october november "
    "december la un en de ce cette ces mon ma son sa notre nous je si mais ou quand lorsque selon chez par sans hier "
    "demain puis ensuite après avant depuis quel quelle dire demander appeler prévenir informer signaler parler aider "
    "cher chère bonjour merci tu mi este esta ese esa nuestro nuestra cuando según desde hasta ayer hoy luego pero qué "
    "cuál decir pedir llamar avisar informar preguntar hablar ayudar hola gracias entre como"
)
# Capitalised words that include one of these name a body, a place, a job or a document.
THINGS = _words(
    "act agency agenda agreement aid alliance annex area assembly association authority award bank base basin bay "
    "board bridge bureau camp card cards center centre chapter charter church city climate clinic club coast code "
    "college commission committee community company compact conduct conference convention council country county court "
    "crescent cross cup data day deal decade deck delta department desk development director district driver duty "
    "earth east eastern energy facility federation field finance focal food force forum foundation framework fraud "
    "fund general gift gifts global goal goals government great group guard guide gulf head health high hospital hotel "
    "hotline house human humanitarian index initiative institute international island islands kingdom lake law lead "
    "league line list logistics ltd manager manual market master member middle ministry mount national nations network "
    "new north northern ocean office officer option organisation organization owner panel park partners people plan "
    "point police policy prize programme program project protocol province public quiz red region regional relief "
    "report republic resources review rights risk river road rules safeguarding safety scenario school sea section "
    "security service services social society south southern sphere staff standard standards state states strategy "
    "street summit supervisor system team test town treaty trust union unit united university valley village war water "
    "week west western work workshop world year africa america asia europe atlantic pacific arabia burkina costa hong "
    "sierra sri san santa saint cruiser rover toyota google microsoft facebook whatsapp excel "
    "accord afrique amérique asie banque centrale comité conseil croissant croix directeur directrice états fonds "
    "humanitaire internationale mondial mondiale ministère moyen nationale nord norme nouvelle ouest pacte responsable "
    "ressources rouge sud unies unis acuerdo banco consejo convenio estados europea européenne fondo humanitaria "
    "internacional luna media ministerio mundial nacional naciones norma norte nueva objetivo objetivos oficina "
    "oriente pacto programa protocolo recursos reino roja sur unidas unidos desarrollo games juegos premio "
    "protocole guerre república universidad université"
)
THING_ENDINGS = ("tion", "tions", "ment", "ments", "ness", "ship", "ility", "cion", "ciones", "miento", "ology")
# Names that are everyday words too. Alone, they count only with a capital in the middle of a sentence.
EVERYDAY = _words(
    "will may june april august mark bill grace hope faith joy mercy patience charity comfort blessing precious "
    "promise praise peace innocent happy lucky rose lily dawn summer sunny rich frank grant pat sue rob ray art drew "
    "chase miles guy earl king prince young long white black brown green wood stone hill price cook baker hunter "
    "walker porter carter page ward bell best good love man case cash storm wells banks rice fisher farmer "
    "pierre claire blanche aimé aimée désiré constant juste parfait prudence constance clément marine ange petit grand "
    "blanc roche marie olivier luz sol paz mar cruz rosa pilar dolores consuelo esperanza mercedes soledad victoria "
    "gloria alba blanca clara domingo julio salvador leon flores campos torres reyes vega mesa ramos rios santos "
    "sale salas ali sana mina dan "
    "أمل نور حسن عمر سعيد كريم صالح أمين أمينة جميل جميلة عادل سلام حياة إيمان هدى منى رضا جمال كمال صباح سليم سالم "
    "ناصر طاهر شريف عزيز حميد رشيد ماهر نادر باسم فرح وعد سحر دعاء وفاء رجاء صفاء أمان عامر عماد جهاد علي هاني "
    "محمود خالد طالب حاكم عامل صابر راشد منصور مختار نعمة بركة رحمة سلامة عيد رمضان الله الدين حامد سعد آية أسماء"
)
# Arabic has no capitals, so a full name is known by the given name that starts it.
ARABIC_GIVEN_NAMES = _words(
    "محمد أحمد محمود مصطفى علي حسن حسين عمر عثمان خالد إبراهيم إسماعيل يوسف يعقوب موسى عيسى سليمان داود يحيى زكريا "
    "هارون إدريس آدم حمزة بلال طارق زياد سامي سامر سمير ياسر ياسين وليد ماجد فيصل فهد سعد سعيد صالح ناصر منصور كريم "
    "جمال كمال عادل نبيل هشام هاني رامي فادي مازن مروان عمار أنس أيمن أسامة بشير جعفر عباس قاسم هيثم وائل غسان نزار "
    "عدنان فاروق رشيد حامد سالم سليم عبدالله عبدالرحمن عبدالعزيز عبدالكريم فاطمة عائشة خديجة مريم زينب ليلى سلمى "
    "سارة هدى منى نور أمل هالة رنا ريم رانيا دينا لينا نادية سعاد سميرة أمينة حليمة رقية سمية ياسمين هند نجلاء لمياء "
    "حنان إيمان سناء وفاء هبة رشا عبير سهام نوال جميلة كريمة لبنى غادة ميساء أسماء"
)
