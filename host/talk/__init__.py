"""What people say (`hearing`) and what the host says (`telling`), in every room."""
