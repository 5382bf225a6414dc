// Package page is the layer that owns reading a page and acting in it: targets, input, snapshots, navigation, waiting,
// emulation, mocks and storage.
// Its packages may import each other, the base packages, transport, setup, browser and steps.
package page
