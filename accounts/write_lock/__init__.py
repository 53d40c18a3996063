"""SQLite has one write lock, and every move needs it. These modules keep each other request's hold on it short."""
