import pytest

from greffe.projections.text.french import Grammar


@pytest.mark.parametrize(
    ("word", "name", "written"),
    [
        ("de", "Adrénaline", "d'Adrénaline"),
        ("de", "Émile", "d'Émile"),
        ("de", "Yves", "d'Yves"),
        ("de", "Yann", "de Yann"),
        ("de", "Hyde", "de Hyde"),
        ("de", "Hélène", "d'Hélène"),
        ("de", "Le Jardinier", "du Jardinier"),
        ("de", "Les Dockers", "des Dockers"),
        ("de", "La Veuve", "de la Veuve"),
        ("de", "L’Ombre", "de l’Ombre"),
        ("de", "Un garde", "d'un garde"),
        ("de", "Lestrade", "de Lestrade"),
        ("de", "{x}", "de {x}"),
        ("à", "Le Jardinier", "au Jardinier"),
        ("à", "Le Milicien, Ada et Le Drone", "au Milicien, Ada et au Drone"),
        ("à", "Ada", "à Ada"),
        ("À", "les gardes", "Aux gardes"),
        ("que", "Ada", "qu'Ada"),
        ("que", "Le Jardinier", "que le Jardinier"),
    ],
)
def test_a_little_word_bends_to_the_name_that_follows(word, name, written):
    assert Grammar().format(f"{{name:{word}}}", name=name) == written
