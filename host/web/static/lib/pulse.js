// A worker that ticks for the approver's heartbeat. A hidden tab's own timers may be held to one a minute.

setInterval(() => postMessage("tick"), 15000);
