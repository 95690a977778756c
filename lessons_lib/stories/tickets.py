"""Ten invented tickets to sort by hand. As at a real desk, some are not what they seem."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ticket:
    text: str
    actual: str
    cause: str


TICKETS = (
    Ticket("The Wi-Fi drops whenever we use meeting room 4.", "Network", "A weak access point."),
    Ticket("I typed my password into a link from ‘payroll’.", "Security", "A phishing page."),
    Ticket(
        "My browser warns that every site is unsafe.",
        "Network",
        "The guest Wi-Fi’s welcome page had stuck.",
    ),
    Ticket("The third floor has no internet at all.", "Network", "A switch had lost power."),
    Ticket(
        "The shared drive has been slow since last night.",
        "Security",
        "An intruder was copying it.",
    ),
    Ticket("All my files now end in ‘.locked’.", "Security", "Ransomware."),
    Ticket(
        "An alert says that I signed in from another country.",
        "Network",
        "The VPN had switched to its backup site abroad.",
    ),
    Ticket("Video calls freeze at nine every morning.", "Network", "An overloaded line."),
    Ticket(
        "The printer in reception keeps going offline.",
        "Security",
        "Someone had plugged a spying device into its socket.",
    ),
    Ticket("I cannot reach the intranet from home.", "Network", "A wrong VPN setting."),
)
