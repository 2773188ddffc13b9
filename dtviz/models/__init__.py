"""Models that are made of the core's parts: oblique trees and forests."""
