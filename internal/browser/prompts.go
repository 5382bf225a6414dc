package browser

import (
	"cmp"
	"fmt"

	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const askThePerson = "Only the person can answer Chrome's prompt: ask them with browser_tabs handoff."

// CredentialsAdvice is the way past Chrome's prompt for HTTP credentials.
const CredentialsAdvice = "Open the address with browser_navigate as http://NAME:PASSWORD@HOST/PATH, or ask the person with browser_tabs handoff."

var permissions = map[wire.Permission]string{
	wire.AsksLocation: "The page asked for permission to know the location, and is waiting. Give it one with browser_emulate geolocation, " +
		"in advanced mode, and then repeat the action. Or ask the person with browser_tabs handoff.",
	wire.AsksNotifications: "The page asked for permission to show notifications. " + askThePerson,
	wire.AsksCamera:        "The page asked for permission to use the camera or microphone. " + askThePerson,
	wire.AsksScreen:        "The page asked for permission to share the screen. " + askThePerson,
	wire.AsksDevice:        "The page asked for permission to use a device. " + askThePerson,
	wire.AsksPayment:       "The page asked for a payment. " + askThePerson,
	wire.AsksPasskey:       "The page asked for a passkey or security key. " + askThePerson,
	wire.AsksCredentials: "A request of the page's was asked for a name and password in Chrome's own prompt (HTTP authentication). " +
		CredentialsAdvice,
	wire.AsksProgram: "The page asked to open another program, as a mailto: or tel: link does. That was not done.",
	wire.AsksClipboard: "The page asked for permission to read the clipboard, and was refused. " +
		"To give it what you have copied, paste with browser_press_key ControlOrMeta+v.",
}

func describePermission(permission wire.Permission) string {
	return cmp.Or(permissions[permission], "The page asked for a permission. "+askThePerson)
}

func (t *Tab) describeCopy(copied wire.Copied) string {
	const shown = 500
	text := reply.Quote(redact.Known(redact.Text(copied.Start), t.Secrets()), shown)
	switch {
	case copied.IsTooLong:
		return fmt.Sprintf("The page copied %d characters, which is more than your clipboard holds. It is now empty.", copied.Length)
	case copied.Length == 0 && !copied.HasHTML:
		return "The page copied something that is neither text nor HTML. Your clipboard is now empty."
	case copied.Length > shown:
		text += fmt.Sprintf(" (%d characters)", copied.Length)
	}
	return "Copied to your own clipboard: " + text
}
