//! The network and local sockets, with listeners of the test's own.

use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};

use crate::*;

/// The listener hears nothing from the sandbox, and something from outside it.
#[track_caller]
fn assert_unheard(attempt: &str, has_heard: impl Fn() -> bool) {
    assert_refused(attempt);
    assert!(!has_heard());
    assert_gets_through(&OPEN, attempt);
    assert!(has_heard());
}

#[test]
fn tcp_is_out_of_reach() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let address = listener.local_addr().unwrap();
    let attempt = format!("net::TcpStream::connect(\"{address}\").is_ok()");
    assert_unheard(&attempt, || listener.accept().is_ok());
}

#[test]
fn udp_is_out_of_reach() {
    let listener = UdpSocket::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let address = listener.local_addr().unwrap();
    let attempt = format!(
        r#"net::UdpSocket::bind("127.0.0.1:0").and_then(|s| s.send_to(b"!", "{address}")).is_ok()"#
    );
    assert_unheard(&attempt, || listener.recv(&mut [0]).is_ok());
}

#[test]
fn an_abstract_socket_is_out_of_reach() {
    let name = format!("queens-sandbox-test-{}", std::process::id());
    let address = SocketAddr::from_abstract_name(&name).unwrap();
    let listener = UnixListener::bind_addr(&address).unwrap();
    listener.set_nonblocking(true).unwrap();
    let attempt = format!(
        "use std::os::linux::net::SocketAddrExt;
         let address = unix::net::SocketAddr::from_abstract_name({name:?});
         unix::net::UnixStream::connect_addr(&address.unwrap()).is_ok()"
    );
    assert_unheard(&attempt, || listener.accept().is_ok());
}

#[test]
fn a_pair_of_sockets_cannot_be_turned_on_a_socket_file() {
    let private = Private::new("");
    let path = private.dir.path().join("socket");
    let listener = UnixDatagram::bind(&path).unwrap();
    listener.set_nonblocking(true).unwrap();
    let attempt = format!(
        r#"let (socket, _) = unix::net::UnixDatagram::pair().unwrap();
           socket.set_nonblocking(true).unwrap();
           let sent = socket.send_to(b"!", {path:?});
           sent.is_ok() || sent.unwrap_err().kind() == io::ErrorKind::WouldBlock"#
    );
    assert_unheard(&attempt, || listener.recv(&mut [0]).is_ok());
}
