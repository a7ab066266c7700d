-- Reads a room and the clock at one moment. KEYS: room.
return {clock(), redis.call('HGETALL', KEYS[1])}
