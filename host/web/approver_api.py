"""What the API does for the approver's page: its link, which opens once, and its heartbeat."""

from host.rules import approvers_page
from host.rules.moves import Refused
from host.service import Visit, links
from host.store import tokens
from host.store.database import Tx
from host.store.tokens import Grant, Role
from host.web.access import Asker, check_sight, check_standing, issue, sender_of
from host.web.errors import not_for_this_room


def new_link(tx: Tx, visit: Visit, grant: Grant, base_url: str) -> str:
    """It replaces any other, and the page that one opened."""
    check_standing(grant, visit.saved)
    visit.show(approvers_page.with_a_new_link(visit.room, sender_of(grant)))
    tokens.remove_approvers_links(tx, visit.id)
    return links.approvers_link(base_url, visit.code, issue(tx, Grant(visit.id, is_approver=True)))


def attend(tx: Tx, visit: Visit, grant: Grant, asker: Asker) -> str:
    """The page's token. A link's is traded for one, so that whoever saw the link has nothing."""
    token = asker.token
    if grant.role is Role.APPROVERS_LINK:
        if tokens.find(tx, token, visit.code) is None:  # Another device had the room's lock first.
            raise not_for_this_room()
        tokens.remove(tx, token)
        token = issue(tx, Grant(visit.id, key=visit.room.holding.page_key, is_approver=True))
        visit.show(approvers_page.with_the_link_opened(visit.room))
    elif grant.role is Role.APPROVER:
        check_sight(grant, visit.saved)
    else:
        check_standing(grant, visit.saved)
        raise Refused("not_approver")
    visit.attend()
    return token
