-- Deletes a guest who has not been seen since a moment. KEYS: player. ARGV: the moment.
local guest, seen = unpack(redis.call('HMGET', KEYS[1], 'guest', 'seen'))
if guest and tonumber(seen) < tonumber(ARGV[1]) then redis.call('DEL', KEYS[1]) end
