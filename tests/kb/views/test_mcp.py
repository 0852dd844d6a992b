import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters

from kb.views.mcp import QUERY_ROWS


def test_the_sdks_client_calls_every_tool(everything):
    async def session():
        server = StdioServerParameters(command=sys.executable, args=["-m", "cli", "mcp"], env=dict(os.environ))
        async with Client(server) as client:

            async def call(name, /, **arguments):
                result = await client.call_tool(name, arguments)
                return result.content[0].text if result.is_error else json.loads(result.content[0].text)

            assert {tool.name for tool in (await client.list_tools()).tools} == {
                "ask",
                "tell",
                "predict",
                "predict_cases",
                "predict_dated",
                "order",
                "table",
                "timeline",
                "connect",
                "show_name",
                "cypher",
            }
            assert (await call("tell", text="Omar went to the barn.", story="farm"))["story"] == "farm"
            assert (await call("ask", question="Where is Omar?", story="farm"))["answers"] == ["the barn"]
            assert (await call("ask", question="Who bought Alder Motors?", until="2024-02-01"))["answers"] == []
            assert (await call("predict", event="boil water"))["predictions"][0]["text"] == "brew tea"
            assert "no dated event" in (await call("predict_dated", subject="Omar", on="2025-01-01"))["note"]
            bought = await call("predict_dated", subject="Chrysler", verb="buy")
            assert bought["predictions"][0]["object"] == "Alder Motors"
            [case] = (await call("predict_cases", rows=[{"case": 7, "activity": "boil water", "time": 1}]))["cases"]
            assert (case["case"], case["predictions"][0]["text"]) == ("7", "brew tea")
            assert (await call("order", a="boil water", b="brew tea"))["a_first"] > 0.5
            assert (await call("show_name", name="alder motors"))["kind"] == "organisation"
            story = await call("timeline", names=["Chrysler", "Alder Motors"], since="2024-03-01")
            assert [row["text"] for row in story["rows"]] == ["Chrysler bought Alder Motors"]
            assert len((await call("connect", a="Delta Group", b="Alder Motors"))["paths"][0]) == 2
            many = await call("cypher", query="UNWIND range(1, $n) AS n RETURN n", parameters={"n": 10_000})
            assert (len(many["rows"]), many["truncated"]) == (QUERY_ROWS, True)
            assert "would change the database" in await call("cypher", query="MATCH (n) DETACH DELETE n")
            assert "nowhere" in await call("ask", question="Where is Omar?", story="nowhere")

    asyncio.run(session())
