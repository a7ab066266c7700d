-- Reads a room and the clock at one moment, unless the room has been idle for too long.
-- KEYS: room, heartbeat. Returns the time, the time away, when the latest step ended by today's
-- clock, and the room's fields.
local room, now = KEYS[1], clock()
local away = time_away(KEYS[2], now)
local idle_at = redis.call('HGET', room, 'idle_at')
if idle_at and now - away >= tonumber(idle_at) then redis.call('DEL', room) end
local noted, stopped = unpack(redis.call('HMGET', KEYS[2], 'away', 'stopped'))
local back_at = stopped and tonumber(noted) == away and stopped + away or now
return {now, away, back_at, redis.call('HGETALL', room)}
