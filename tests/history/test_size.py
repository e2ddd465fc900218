def test_x(team):
    import json

    team.say("@router_bot write the launch plan")
    team.heard()
    for call in team.model.calls:
        print(
            call.headers["content-length"],
            {k: len(json.dumps(v, ensure_ascii=False, separators=",:")) for k, v in call.request.items()},
        )
        print({t["name"]: len(json.dumps(t, separators=",:")) for t in call.request["tools"]})
        print(call.prompt)
    print(json.dumps(call.request["tools"]), call.request.get("output_config"))
