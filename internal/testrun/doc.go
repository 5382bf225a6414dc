// Package testrun is the layer that owns test sessions, their reports, flows and replays, and dev servers.
// Its packages may import each other, audit and the layers below it.
package testrun
