LOOK = {"skill": "Awareness", "dv": "10", "purpose": "the door"}


async def test_a_new_scene_clears_tasks_and_help(t):
    await t.do(t.ann, "rise check", 1, **LOOK)
    await t.do(t.bo, "rise help", 9, ally=t.ann, skill="Awareness", dv="10")
    await t.do(t.ann, "table round")
    shown = await t.do(t.ann, "table show")
    assert "round 2" in shown.text and "already tried" in shown.text and shown.private
    await t.do(t.ann, "table scene", name="The docks")
    assert "Scene 2: The docks · round 1" in (await t.do(t.ann, "table show")).text
    again = await t.do(t.ann, "rise check", 1, **LOOK)
    assert "= 1 " in again.text and "Earlier" not in again.text
