"""What agents may reach: the web, the sandbox, repositories and MCP servers."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from config.runtime import values
from config.runtime.settings.section import Section
from config.runtime.values import Count, Duration, GroupId, Listed, one_of
from protocol.units import MINUTE


class Fetch(Section):
    allow: Annotated[tuple[values.HostOrRange, ...], Listed] = Field(
        default=(), description="Hosts and ranges that may be fetched although they are not public."
    )
    timeout: Duration = Field(default=30, description="For one page, with its redirects.")
    size: values.Size = Field(default=10_000_000, description="The largest page, unpacked.")


class Search(Section):
    provider: Annotated[Literal["searxng", "brave"], one_of("searxng", "brave")] = Field(
        description="The service behind web_search."
    )
    url: values.WebUrl | None = Field(default=None, description="Its address. Needed for SearXNG.")
    api_key: values.Key | None = Field(default=None, description="Needed for Brave.")
    price: values.Rate | None = Field(default=None, description="Dollars for one search. Known for Brave.")
    timeout: Duration = Field(default=30, description="For one search.")


class Images(Section):
    model: str = Field(description="The image model's id at its provider.")
    price: values.Rate = Field(description="Dollars for one picture.")
    base_url: values.WebUrl = Field(
        default="https://api.openai.com/v1", description="An endpoint with /images/generations."
    )
    api_key: values.Key | None = Field(default=None, description="Needed unless base_url is set.")
    extra_body: dict[str, JsonValue] = Field(default={}, description="Added to each request's JSON.")
    timeout: Duration = Field(default=3 * MINUTE, description="For one picture.")


class Sandbox(Section):
    timeout: Duration = Field(default=2 * MINUTE, description="For one command.")
    memory: values.Size = Field(default=1_000_000_000, description="For one command and its children.")
    processes: Count = Field(default=128, description="Processes and threads of one command.")
    disk: values.Size = Field(default=200_000_000, description="For each folder that a command can write in.")
    packages: values.Packages = Field(default=(), description="More of conda-forge's, such as ffmpeg.")


class Repository(Section):
    url: values.GitUrl = Field(description="Its address over HTTPS, or a path.")
    groups: Annotated[tuple[GroupId, ...], Listed] = Field(description="The chat ids that may use it.")
    token: values.Key | None = Field(default=None, description="May read it, push, and open pull requests.")
    forge: Annotated[Literal["github", "gitea"], one_of("github", "gitea")] | None = Field(
        default=None, description="Opens the pull request. Without it, only a branch is pushed."
    )
    branch: values.Branch | None = Field(
        default=None, description="The base branch. Defaults to its own default."
    )
    setup: values.Script | None = Field(
        default=None, description="Installs its dependencies, with the network."
    )
    check: values.Script | None = Field(default=None, description="Runs before a change and after it.")
    timeout: Duration = Field(default=10 * MINUTE, description="For setup, and for check.")

    @property
    def is_local(self) -> bool:
        return "://" not in self.url


class McpServer(Section):
    command: values.Command = Field(default=(), description="Starts a server that speaks over stdio.")
    cwd: values.FilePath = Field(default=Path(), description="Where the command starts.")
    env: dict[values.VariableName, values.VariableValue] = Field(
        default={}, description="The command's variables."
    )
    url: values.ServerUrl | None = Field(default=None, description="A server that speaks over HTTP.")
    headers: dict[values.HeaderName, values.HeaderValue] = Field(
        default={}, description="Sent with each request."
    )
    read: Annotated[tuple[str, ...], Listed] = Field(
        default=(), description="Its tools that need no approval."
    )
    timeout: Duration = Field(default=MINUTE, description="For its start, and for one call.")
