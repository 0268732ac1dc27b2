"""A server on the official Python SDK, over stdio."""

from typing import Annotated

from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve
from mcp.types import ToolAnnotations
from pydantic import BaseModel

server = MCPServer("trips")


class Forecast(BaseModel):
    city: str
    celsius: int


class Party(BaseModel):
    seats: int


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
async def forecast(city: str, ctx: Context) -> Forecast:
    """Tomorrow's weather."""
    await ctx.report_progress(1, 2)
    return Forecast(city=city, celsius=len(city))


def ask_party() -> Elicit[Party]:
    return Elicit("How many seats?", Party)


@server.tool()
def book(city: str, party: Annotated[Party, Resolve(ask_party)]) -> str:
    """Books a train."""
    return f"{party.seats} seats to {city}"


server.run()
