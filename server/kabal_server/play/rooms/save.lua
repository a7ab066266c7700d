-- Replaces a room if it is still at the version that was read, with all that goes with that.
-- KEYS: room, due set, outbox, archived race, match, heartbeat, then records.
-- ARGV: a JSON object (see stored.py), the room, the archived race, the match, then a value a record.
-- Returns 1 when the change is stored, now or by an earlier try.
local room, due, outbox, archived, match = unpack(KEYS, 1, 5)
local change = cjson.decode(ARGV[1])

local version = redis.call('HGET', room, 'version') or ''
if version == change.version then return 1 end
if version ~= change.was then return 0 end

note_beat(KEYS[6], clock())
local owed = redis.call('HGET', room, 'owed:' .. change.race) -- It rises without a new version.
redis.call('DEL', room)
if ARGV[2] ~= '' then
  redis.call('HSET', room, 'version', change.version, 'room', ARGV[2], unpack(change.fields))
  if owed then redis.call('HSET', room, 'owed:' .. change.race, owed) end
end
if change.due then
  redis.call('ZADD', due, change.due, change.code)
else
  redis.call('ZREM', due, change.code)
end

if ARGV[3] ~= '' then
  redis.call('SET', archived, ARGV[3])
  if change.archive_seconds then redis.call('EXPIRE', archived, change.archive_seconds) end
  redis.call('ZADD', outbox, change.deliver_at, change.race)
end
if ARGV[4] ~= '' then redis.call('SET', match, ARGV[4]) end
if change.ended_match then redis.call('ZADD', outbox, 0, change.ended_match) end
for n = 7, #KEYS do
  local record = ARGV[n - 2]
  if record == '' then redis.call('DEL', KEYS[n]) else redis.call('SET', KEYS[n], record) end
end

for _, channel in ipairs(change.channels) do
  redis.call('PUBLISH', channel, change.message)
end
return 1
