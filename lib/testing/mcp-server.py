"""An MCP server made with the official Python SDK, 1.x or 2.x. Usage: mcp-server.py TRANSPORT PORT"""

import sys

transport, port = sys.argv[1], int(sys.argv[2])
options = {"port": port}
if transport == "stateless":
    transport = "streamable-http"
    options.update(stateless_http=True, json_response=True)

try:
    from mcp.server.mcpserver import Context, MCPServer

    server = MCPServer("python", log_level="ERROR")
    run_options = {} if transport == "stdio" else options
except ImportError:
    from mcp.server.fastmcp import Context, FastMCP

    server = FastMCP("python", log_level="ERROR", **options)
    run_options = {}

calls = []


@server.tool()
def add(numbers: list[int]) -> int:
    calls.append("add")
    return sum(numbers)


@server.tool()
def fail() -> str:
    calls.append("fail")
    raise ValueError("not today")


@server.tool()
def received() -> list[str]:
    return calls


@server.tool()
def revision(context: Context) -> str:
    request = context.request_context
    return getattr(request, "protocol_version", None) or request.session.client_params.protocolVersion


server.run(transport, **run_options)
