import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import jupyter_tracker as jt

pytestmark = pytest.mark.slow

SETUP = "import jupyter_tracker as jt, pandas as pd\nframe = pd.DataFrame({'y': [0, 1, 1], 'x': [5, 2, 7]})"
REGISTER = "jt.register(lambda X: X['x'] > 4, frame, 'y', name='m')"


def write(path, *sources):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "Python", "language": "python"}
    nbformat.write(notebook, path)
    return notebook


def link():
    return jt.models()[["notebook", "cell"]].iloc[-1].tolist()


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True, text=True)


def test_a_cell_shows_one_card_and_the_table_and_both_survive_export():
    notebook = write("a.ipynb", SETUP, REGISTER, f"result = {REGISTER}", "result", "jt.compare()")
    write("unrelated.ipynb", SETUP)
    NotebookClient(notebook).execute()
    shown = [[output["data"]["text/html"] for output in cell.outputs] for cell in notebook.cells[1:]]
    assert [len(outputs) for outputs in shown] == [1, 1, 1, 1]
    assert "registered" in shown[0][0]
    assert "unchanged" in shown[1][0]
    assert link() == ["a.ipynb", notebook.cells[2].id]
    nbformat.write(notebook, "a.ipynb")
    page = run("-m", "nbconvert", "--to=html", "--stdout", "a.ipynb").stdout
    assert "background-color: rgba(31, 158, 137" in page
    assert "0.333" in page


def test_papermill_links_to_its_input():
    Path("notebooks").mkdir()
    notebook = write("notebooks/in.ipynb", SETUP, REGISTER)
    run("-m", "papermill", "notebooks/in.ipynb", "out.ipynb")
    assert link() == ["notebooks/in.ipynb", notebook.cells[1].id]


def test_vs_code_names_the_notebook_in_a_variable():
    Path("sub").mkdir()
    notebook = write("sub/a.ipynb", f"__vsc_ipynb_file__ = {str(Path('sub/a.ipynb').resolve())!r}", SETUP, REGISTER)
    NotebookClient(notebook).execute()
    assert link() == ["sub/a.ipynb", notebook.cells[2].id]


def test_a_script_has_no_notebook_unless_it_names_one():
    write("a.ipynb", SETUP, REGISTER)
    done = run("-c", f"{SETUP}\n{REGISTER}")
    assert (done.stdout, "Accuracy 0.333" in done.stderr, "Created the store" in done.stderr) == ("", True, True)
    assert jt.models()["notebook"].isna().all()
    run("-c", f"{SETUP}\n{REGISTER[:-1]}, notebook='a.ipynb')")
    assert link()[0] == "a.ipynb"


def test_the_link_follows_a_notebook_that_is_moved_outside_jupyter():
    NotebookClient(write("a.ipynb", SETUP, REGISTER)).execute()
    shutil.copy("a.ipynb", "a-Copy1.ipynb")
    Path("sub").mkdir()
    Path("a.ipynb").rename("sub/b.ipynb")
    write("a.ipynb", "'another notebook takes the old name'")
    assert link()[0] == "sub/b.ipynb"
    # As git moves a file: the new one is no longer the same file on disk.
    shutil.copy("sub/b.ipynb", "b.ipynb")
    Path("sub/b.ipynb").unlink()
    assert link()[0] == "b.ipynb"
