// Package world is the persistent world.
package world

// A Service runs the world.
type Service struct{}
