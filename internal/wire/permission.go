package wire

// Permission is something that a page asks of the person through one of Chrome's own prompts.
type Permission string

// The permissions.
var (
	AsksLocation      = enum[Permission]("geolocation")
	AsksNotifications = enum[Permission]("notifications")
	AsksCamera        = enum[Permission]("camera or microphone")
	AsksScreen        = enum[Permission]("screen sharing")
	AsksDevice        = enum[Permission]("device")
	AsksPayment       = enum[Permission]("payment")
	AsksPasskey       = enum[Permission]("passkey")
	AsksCredentials   = enum[Permission]("credentials")
	AsksProgram       = enum[Permission]("program")
	AsksClipboard     = enum[Permission]("clipboard-read")
)
