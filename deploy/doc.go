// Package deploy has no code. Its tests check the files beside it: the host
// filter, the skill folder, and the binary under the skill runner's limits.
package deploy
