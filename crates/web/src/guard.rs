//! Keeps other sites out. Any page that the user visits can send requests to 127.0.0.1.

use touche::HeaderMap;

/// Why a request with these `headers` is refused by the server at `port`, if it is.
pub(crate) fn refusal(headers: &HeaderMap, port: u16) -> Option<String> {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let own = format!("http://127.0.0.1:{port}/");

    // Another name that leads here would make its site the page's own (DNS rebinding).
    let host = header("host").unwrap_or_default();
    let name = host.strip_suffix(&format!(":{port}")).or(Some(host).filter(|_| port == 80));
    if !matches!(name, Some("127.0.0.1" | "localhost")) {
        return Some(format!("This server answers only as {own}"));
    }
    let is_foreign = header("origin").is_some_and(|origin| origin != format!("http://{host}"))
        || header("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    is_foreign.then(|| {
        "Requests from other sites are refused. To follow a link, paste it into the address bar."
            .to_owned()
    })
}
