"""How a room finds the teacher's machine: its addresses, and a QR code."""

import io
from ipaddress import IPv4Address

import ifaddr
import segno

# Adapters that lead to virtual machines, containers and tunnels, and so not to the room.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "virtual", "vpn")


def addresses() -> list[str]:
    """This machine's addresses, the likeliest first. Nothing is sent anywhere to find them."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback:
                found.append((virtual, address.is_link_local, not address.is_private, address))
    return [str(ranked[-1]) for ranked in sorted(found)]


def invitation(port: int, hosts: list[str]) -> str:
    if not hosts:
        return "This machine is on no network. Join the room’s, or start a hotspot, and run again."
    first, *others = (f"http://{host}:{port}/" for host in hosts)
    segno.make_qr(first).terminal(code := io.StringIO(), compact=True, border=2)
    lines = [code.getvalue(), f"Students open {first}"]
    lines += [f"or, on this machine’s other network, {other}" for other in others]
    return "\n".join([*lines, "If they cannot reach it, let Python through the firewall."])
