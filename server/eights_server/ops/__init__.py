"""What an operator uses: orders, metrics and logs."""
