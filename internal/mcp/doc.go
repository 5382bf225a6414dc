// Package mcp is the layer that owns the tools: their declarations, the dispatcher that runs them, and the MCP server.
// Its packages may import each other and every other layer.
package mcp
