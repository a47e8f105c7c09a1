"""Nodes that change over time. Their progress is all in fields, so it is saved and rewound."""
