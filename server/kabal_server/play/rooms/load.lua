-- Reads a room and the clock at one moment, unless the room has been idle for too long.
-- KEYS: room, heartbeat. Returns the time, the time away, and the room's fields.
local room, now = KEYS[1], clock()
local away = time_away(KEYS[2], now)
local idle_at = redis.call('HGET', room, 'idle_at')
if idle_at and now - away >= tonumber(idle_at) then redis.call('DEL', room) end
return {now, away, redis.call('HGETALL', room)}
