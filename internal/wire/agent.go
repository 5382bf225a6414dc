package wire

// Operations on the agent itself.
var (
	// Hello is the handshake. It binds the connection to an agent, for whom all its later messages speak.
	Hello = browserOp[Greeting, Profile]("hello", allowedWhilePaused)
	// Goodbye lets the agent's tabs go now instead of after its grace period.
	Goodbye = browserOp[None, None]("goodbye", allowedWhilePaused)

	// Handed says that the person gave the agent a tab. Taken says who took one from it: an agent's name, or "" for
	// the person.
	Handed = event[None]("tab.handed")
	Taken  = event[string]("tab.taken")
	// Paused says that the person has pressed Pause all.
	Paused = event[None]("agent.paused")
	// Secrets gives all that the agent's replies must hide. It comes before any answer that could hold a new one.
	Secrets = event[[]string]("agent.secrets")
)

// MaxSecrets is how many typed secrets are kept for an agent, and how many seen ones besides.
const MaxSecrets = 100

// Greeting introduces a server. Without an agent it only asks who is there.
type Greeting struct {
	Versions Versions   `json:"versions"`
	Agent    *AgentInfo `json:"agent,omitzero"`
}

// AgentInfo identifies an agent across reconnections.
type AgentInfo struct {
	ID string `json:"id"`
	// Name labels the agent's tab group.
	Name string `json:"name"`
	// GraceMs is how long its claims and tabs outlive its link.
	GraceMs int    `json:"graceMs"`
	Policy  Policy `json:"policy"`
}

// Policy is where an agent may go. A blocked site wins over an allowed one.
type Policy struct {
	// Allowed, if set, is the only sites.
	Allowed *Sites `json:"allowed,omitzero"`
	Blocked Sites  `json:"blocked"`
}

// Sites is a set of addresses.
type Sites struct {
	// Domains include their subdomains, on any port. Origins are exact, and written as a browser writes them.
	Domains []string `json:"domains"`
	Origins []string `json:"origins"`
}

// Profile is the extension's side of the handshake.
type Profile struct {
	Versions Versions `json:"versions"`
	// ID is random and stays with the browser profile.
	ID string `json:"id"`
	// Browser is the brand and major version, such as "Chromium 156".
	Browser string `json:"browser"`
	// Name is what the person calls the profile, if they have named it.
	Name string `json:"name,omitzero"`
	// Reloading is set when the extension has found a newer copy of itself on disk, and is about to drop the link.
	Reloading bool `json:"reloading,omitzero"`
	// Current is the agent's current tab, if it has one here.
	Current int `json:"current,omitzero"`
}

// Pairing tells an extension to link by websocket. A launched browser's copy has it as link.json.
type Pairing struct {
	Port   int    `json:"port"`
	Secret string `json:"secret"`
}

// OriginHeader is a header for every request to one origin. A launched browser's copy has them as headers.json.
type OriginHeader struct {
	Origin string `json:"origin"`
	Name   string `json:"name"`
	Value  string `json:"value"`
}

// Proof is a step of the websocket's opening: the extension's nonce, the relay's nonce and signature, and the
// extension's signature.
type Proof struct {
	Nonce     string `json:"nonce,omitzero"`
	Signature string `json:"signature,omitzero"`
}
