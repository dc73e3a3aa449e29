"""The portal's routing, forms and layout, and the web client's files."""
