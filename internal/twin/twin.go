// Package twin keeps the digital copy of a game that is played on paper.
package twin

// A Service keeps the twins.
type Service struct{}
