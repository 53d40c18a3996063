import pytest
from django.core.exceptions import ValidationError
from django.utils.translation import override

from accounts.directory.paste_forms import MEANINGS
from accounts.directory.pasting import Row, read_rows
from accounts.models import Holder

GUARD = Row("Head guard", "Made Up", "555 0100", "North")


@pytest.mark.parametrize(
    "pasted",
    [
        "Head guard\tMade Up\t555 0100\tNorth",
        "Our contacts\r\n\r\nSite;Phone;Name;Role\r\nNorth;555 0100; Made  Up ;Head guard\r\n",
        "Role\tContact person\tPhone\tDuty station\nHead guard\tMade Up\t555 0100\tNorth",
        'Fonction,Nom,Téléphone,Bureau\n"Head guard",Made Up,555 0100,North',
        "الموقع\tرقم الهاتف\tالاسم\tالمسمّى الوظيفي\nNorth\t555 0100\tMade Up\tHead guard",
        "\ufeffsep=;\nCargo;Nombre;Apellidos;Teléfono;Sede\nHead guard;Made;Up;555 0100;North",
        "Wadhifa / Role\tName (in full)\tPhone:\tSite\nHead guard\tMade Up\t555 0100\tNorth",
        "```csv\nRole,Name,Phone,Site\nHead guard,Made Up,555 0100,North\n```",
        "\t\tHead guard\tMade Up\t555 0100\tNorth\t\t",
    ],
)
def test_cells_are_read_in_their_usual_order_or_by_their_headers(pasted):
    assert read_rows(pasted) == [GUARD]


def test_a_phone_and_an_email_are_both_kept():
    assert read_rows("Role\tPhone\tEmail\nNurse\t555\tn@example.org") == [Row("Nurse", reach="555, n@example.org")]


def test_a_phone_number_is_not_taken_for_a_holder_in_silence():
    with pytest.raises(ValidationError, match="Row 1 has a number or an address as its holder"):
        read_rows("Head guard\t555 0100\tMade Up\tNorth")


def test_every_bad_row_is_named():
    with pytest.raises(ValidationError) as refusal:
        read_rows(f"Nurse\tA\n\tNo role\n\na\tb\tc\td\te\n{'x' * 101}\t")
    assert [message[:5] for message in refusal.value.messages] == ["Row 2", "Row 4", "Row 5"]


def test_pasting_again_updates_and_a_bad_paste_is_kept_on_the_page(game_master):
    page = f"{game_master.home}directory/"
    for reach in ("555 0100", "555 0199"):
        game_master.pages.post(page, {"rows": f"Head guard\tMade Up\t{reach}\nhead GUARD\tOther\t\tSouth\nNurse"})
    assert list(Holder.objects.values_list("role__name", "reach")) == [("Head guard", "555 0199"), ("Head guard", "")]
    assert "Shoe size" in game_master.pages.post(page, {"rows": "Role\tShoe size\nCook\t41"}).text
    assert game_master.member.organisation.roles.count() == 2


def test_a_header_with_no_role_column_does_not_become_a_role():
    with pytest.raises(ValidationError, match="name one column “Role”"):
        read_rows("Focal point\tStaff name\tPhone number\nSecurity\tMade Up\t555 0100")


@pytest.mark.parametrize("language", ["en", "fr", "es", "ar"])
def test_the_pages_own_words_are_headers(language):
    with override(language):
        header = "\t".join(str(MEANINGS[name]) for name in ("site", "reach", "name", "role"))
    assert read_rows(f"{header}\nNorth\t555 0100\tMade Up\tHead guard") == [GUARD]


@pytest.mark.parametrize(
    "pasted",
    [
        "Wadhifa\tJina\tSimu 1\nMlinzi\tMade Up\t555 0100",
        "Orodha 2027\nJina\tWadhifa\tBarua pepe\nMade Up\tMlinzi\tm@example.org",
        "Role\tName\nGuard\tMade Up\nالوظيفة\tالاسم\nNurse\tOther",
        "1\tGuard\tMade Up\t555 0100",
    ],
)
def test_what_may_be_a_header_or_another_order_is_not_read_without_a_preview(pasted):
    with pytest.raises(ValidationError, match=r"Row \d"):
        read_rows(pasted)


@pytest.mark.parametrize(
    "first",
    ["Guard\tWho\tRadio 555", "Guard\tMade Up\tChannel 2", "Guard\tMade Up", "Line manager\tYours\tAsk", "Guard"],
)
def test_a_first_row_without_a_usual_phone_number_is_still_an_entry(first):
    assert len(read_rows(f"{first}\nNurse\tOther\t555 0100\nCook\tThird\t555 0101")) == 3


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize("last", ["Third", 'Third"'])
def test_an_unclosed_quotation_mark_is_named_with_its_row_and_joins_no_rows(separator, last):
    with pytest.raises(ValidationError, match=r"Row 2: .*quotation mark"):
        read_rows(f'Driver,One\nGuard,"Made Up\nNurse,Other\nCook,{last}'.replace(",", separator))


def test_a_cell_may_hold_a_line_break_or_the_other_separator():
    pasted = 'Guard,Made Up,"555,\n556"\nNurse,Other,557; 558'
    assert [row.reach for row in read_rows(pasted)] == ["555, 556", "557; 558"]
