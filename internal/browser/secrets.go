package browser

import "slices"

const maxSecrets = 20

type secrets []string

// Secrets returns the last values that were given to the tab's fields for passwords, codes and cards. A reply that
// repeats what the page said must hide them.
func (t *Tab) Secrets() []string { return *Local[secrets](t) }

// KeepSecret adds one.
func (t *Tab) KeepSecret(value string) {
	kept := Local[secrets](t)
	if !slices.Contains(*kept, value) {
		*kept = append(*kept, value)
		*kept = (*kept)[max(0, len(*kept)-maxSecrets):]
	}
}
