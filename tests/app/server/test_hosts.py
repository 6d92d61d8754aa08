"""Starting a server: its folder, its addresses, and the proxies that it believes."""

import socket

import pytest
from pydantic import ValidationError
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.server import address, network
from app.settings import Settings
from tests.servers import Server, run_command


def test_one_server_to_a_folder_while_other_commands_and_a_restart_work(tmp_path):
    data = tmp_path / "data"
    with Server(data) as server:
        (tmp_path / "alias").symlink_to(data)
        second = run_command("serve", "--port", 0, "--data", tmp_path / "alias")
        assert (second.returncode, "Another server is already using" in second.stderr) == (2, True)
        assert address.of(Settings(data=data)) == server.url
        assert server.url in run_command("user", "add", "one@example.org", "--data", data).stdout
        assert run_command("backup", tmp_path / "backup", "--data", data).returncode == 0
        server.kill()
        server.start()


def test_listening_on_all_of_ipv6_includes_ipv4_under_its_own_addresses():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    with network.listening(Settings(host="::", port=0)) as listeners:
        for listener, host in zip(listeners, ("::1", "127.0.0.1"), strict=True):
            with socket.create_connection((host, listeners[0].getsockname()[1])):
                accepted, peer = listener.accept()
                accepted.close()
                assert peer[0] == host


def test_proxies_may_be_ranges_or_the_gateway(tmp_path, monkeypatch):
    (routes := tmp_path / "route").write_text(
        "Iface\tDestination\tGateway\tFlags\neth0\t00000000\t010011AC\t0003\neth0\t000011AC\t00000000\t0001\n"
    )
    monkeypatch.setattr(network, "_ROUTES", routes)
    listed = network.trusted_proxies(Settings(trusted_proxies="gateway, 10.1.2.3/16,::1"))
    trusted = ProxyHeadersMiddleware(None, listed).trusted_hosts
    peers = ("172.17.0.1", "10.1.9.9", "::1", "172.17.0.2", "10.2.0.1")
    assert [peer in trusted for peer in peers] == [True, True, True, False, False]
    with pytest.raises(ValidationError, match="'nginx' does not appear to be"):
        Settings(trusted_proxies="nginx")


def test_a_server_that_needs_no_data_folder_still_leaves_its_address(tmp_path):
    settings = Settings(data=tmp_path / "unmade")
    address.record(settings, "http://127.0.0.1:8240")
    assert address.of(settings) == "http://127.0.0.1:8240"
