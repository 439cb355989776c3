import gc
import weakref

from rocwise.page.edits import Edit
from rocwise.page.history import File
from rocwise.page.screen import screen
from rocwise.page.session import Session


def test_a_closed_table_is_freed_without_waiting_for_the_garbage_collector():
    data = ("ill,score\n" + "".join(f"{row % 2},{row % 7 + row % 2}\n" for row in range(60))).encode()
    session = Session()
    gc.disable()
    try:
        session.open(File("first.csv", data))
        session.apply(Edit("state", "ill"))
        session.apply(Edit("marker", True, "score"))
        assert screen(session).state == "done"
        table = weakref.ref(session.table)
        session.open(File("second.csv", data + b"1,3\n"))
        assert table() is None
    finally:
        gc.enable()
