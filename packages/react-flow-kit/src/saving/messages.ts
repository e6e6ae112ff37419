import { defineMessages } from "../provider/messages";

/** Its own message names a route and a browser's error, which mean nothing to the user. */
const isUnreachable = (error: Error & { code?: unknown }): boolean => error.code === "server_unreachable";

export const useTexts = defineMessages({
  en: {
    leaveTitle: "Save your changes?",
    leaveText: "Changes that you do not save will be lost.",
    keepEditing: "Keep editing",
    discard: "Discard",
    saveAndLeave: "Save and leave",
    conflictTitle: (version: number) => `Someone else saved version ${version}`,
    conflictText: "Your changes are still here, and theirs stay in the history whatever you choose.",
    noClash: "You changed different things, so merging keeps all of both.",
    clashes: "You both changed these. Merging keeps yours:",
    theirChanges: "What they changed",
    takeTheirs: "Take theirs",
    saveCopy: "Save as a copy",
    keepMine: "Keep only mine",
    merge: "Merge and save",
    resolve: "Compare",
    copyOf: (name: string) => `${name} (copy)`,
    kept: "Your changes are still here.",
    whyNot: (error: Error) =>
      `${isUnreachable(error) ? "The server could not be reached." : error.message} Your changes are still here.`,
    deleted: "This workflow has been deleted",
    unanswered: "The save got no answer",
    refused: "Not saved",
  },
  "zh-CN": {
    leaveTitle: "要保存更改吗？",
    leaveText: "未保存的更改将会丢失。",
    keepEditing: "继续编辑",
    discard: "放弃更改",
    saveAndLeave: "保存并离开",
    conflictTitle: (version) => `其他人已保存了版本 ${version}`,
    conflictText: "你的更改仍在。无论如何选择，对方的版本都会留在历史中。",
    noClash: "双方修改的内容不同，合并后都会保留。",
    clashes: "双方都修改了以下内容，合并时保留你的：",
    theirChanges: "对方的更改",
    takeTheirs: "采用对方的",
    saveCopy: "另存为副本",
    keepMine: "只保留我的",
    merge: "合并并保存",
    resolve: "对比",
    copyOf: (name) => `${name}（副本）`,
    kept: "你的更改仍在。",
    whyNot: (error) => `${isUnreachable(error) ? "无法连接服务器。" : `${error.message} `}你的更改仍在。`,
    deleted: "此工作流已被删除",
    unanswered: "保存请求没有得到响应",
    refused: "未能保存",
  },
});
