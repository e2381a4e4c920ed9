// Package motion keeps the results of the camera games.
package motion

// A Service keeps the sessions and their results.
type Service struct{}
