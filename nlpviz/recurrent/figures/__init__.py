"""Pictures of gates, cells and gradients."""
