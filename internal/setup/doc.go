// Package setup is the layer that owns getting a browser to work with: finding, launching, installing, diagnosing, and
// the demo.
// Its packages may import each other, the base packages and transport.
package setup
