//! Drops a file on an X11 window as a file manager does, by the XDND protocol.

use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use crate::desktop::wait_for;

const XDND_VERSION: u32 = 5;

pub fn drop_file(display: &str, window: Window, path: &Path) {
    let (x, screen) = x11rb::connect(Some(display)).unwrap();
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (source, root) = (x.generate_id().unwrap(), x.setup().roots[screen].root);
    x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default()).unwrap();
    x.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
    let send = |name: &str, [a, b, c, d]: [u32; 4]| {
        let message = ClientMessageEvent::new(32, window, atom(name), [source, a, b, c, d]);
        x.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    };
    send("XdndEnter", [XDND_VERSION << 24, atom("text/uri-list"), NONE, NONE]);
    send("XdndPosition", [0, 0, CURRENT_TIME, atom("XdndActionCopy")]);

    let asked = wait_for("the window to ask for the file", || match x.poll_for_event().unwrap() {
        Some(Event::SelectionRequest(asked)) => Some(asked),
        _ => None,
    });
    let SelectionRequestEvent { time, requestor, selection, target, property, .. } = asked;
    let list = format!("file://{}\r\n", path.display());
    x.change_property8(PropMode::REPLACE, requestor, property, target, list.as_bytes()).unwrap();
    let response_type = SELECTION_NOTIFY_EVENT;
    let answer = SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
    x.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
    send("XdndDrop", [0, CURRENT_TIME, 0, 0]);
    wait_for("the drop to be taken", || match x.poll_for_event().unwrap() {
        Some(Event::ClientMessage(message)) if message.type_ == atom("XdndFinished") => Some(()),
        _ => None,
    });
}
