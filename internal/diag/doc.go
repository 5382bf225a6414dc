// Package diag is the layer that owns what a page did and what it cost: logs, traces, the heap and web vitals.
// Its packages may import each other, page and the layers below it.
package diag
