// Package visual is the layer that owns pictures of a page: screenshots, recordings, comparisons, measurements and
// sizes.
// Its packages may import each other, diag and the layers below it.
package visual
