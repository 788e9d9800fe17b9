"""The native module and the command. Nothing here is public; import `mazehost`."""
