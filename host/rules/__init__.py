"""The rules of every room: a room, a move and the time go in; a new room and events come out.

Nothing here does I/O, reads a clock or writes a sentence. Chance lives in the room.
"""
