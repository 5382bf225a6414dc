// Package transport is the layer that owns the way from a server to the extension: the link, the relay and pairing.
// Its packages may import each other and the base packages.
package transport
